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
