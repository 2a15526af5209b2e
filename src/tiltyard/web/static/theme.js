// Light or dark: the system's choice until the header's button is pressed. Runs before the first paint.
(() => {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (localStorage.theme ? localStorage.theme === "dark" : system.matches);
  function apply() {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    window.Quasar?.Dark.set(isDark());
  }
  apply();
  system.addEventListener("change", apply);
  addEventListener("load", apply);
  addEventListener("storage", apply);
  addEventListener("click", (event) => {
    if (!event.target.closest?.(".ty-theme")) return;
    localStorage.theme = isDark() ? "light" : "dark";
    apply();
  });
})();
