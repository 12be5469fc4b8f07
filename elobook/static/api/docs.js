const browser = document.getElementById("browser");
SwaggerUIBundle({
  domNode: browser,
  url: browser.dataset.schema,
  defaultModelsExpandDepth: 0,
  // Highlighting a page of 1000 rows would freeze the tab.
  syntaxHighlight: false,
  // Or the page would ask another host for a badge.
  validatorUrl: null,
});

// Swagger UI goes by a class, not by the system's setting.
const dark = matchMedia("screen and (prefers-color-scheme: dark)");
const followScheme = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", followScheme);
followScheme();
