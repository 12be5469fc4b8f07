const browser = document.getElementById("browser");
// Without `validatorUrl: null` the page would ask another host for a badge.
SwaggerUIBundle({ domNode: browser, url: browser.dataset.schema, deepLinking: true, validatorUrl: null, syntaxHighlight: false });
