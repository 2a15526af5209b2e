// The copy of Vue that NiceGUI ships. Its templates set text as text, so names need no escaping.
export * from "/vendor/vue.esm-browser.prod.js";
