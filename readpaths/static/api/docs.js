const root = document.getElementById("docs");

window.SwaggerUIBundle({
  domNode: root,
  url: root.dataset.schema,
  deepLinking: true,
  tryItOutEnabled: true,
  // The default sends the document's address to an outside validator.
  validatorUrl: null,
});
