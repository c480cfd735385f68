// Callbacks wait on this one promise (components/browser.py), and so run in the order of their
// calls. Separate imports of a module that is still loading would resolve in any order.
window.triptychPage = import("./page.mjs");
