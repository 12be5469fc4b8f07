// Swagger UI's own layout has a second main landmark, and skips a level of headings.
const layout = ({ React: { createElement } }) => {
  const Layout = ({ specSelectors, getComponent }) => {
    const part = (name) => createElement(getComponent(name, true));
    return specSelectors.loadingStatus() === "success"
      ? createElement(
          "div",
          { className: "swagger-ui" },
          ...["SvgAssets", "InfoContainer", "AuthorizeBtnContainer"].map(part),
          createElement("h2", null, "Addresses"),
          ...["operations", "Models"].map(part),
        )
      : createElement("a", { href: browser.dataset.schema }, "The OpenAPI schema");
  };
  return { components: { Layout } };
};

const browser = document.getElementById("browser");
SwaggerUIBundle({
  domNode: browser,
  url: browser.dataset.schema,
  plugins: [layout],
  layout: "Layout",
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
