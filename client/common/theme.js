import { find } from "./dom.js";
import { recall, remember } from "./storage.js";

/** Follows the system's theme until the player picks the other with the #theme button. */
export function startTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (system.matches ? "dark" : "light");
  /** @type {string | null} */
  let picked = recall("localStorage", "theme");
  const apply = () => {
    document.documentElement.dataset.theme = picked ?? systemTheme();
  };
  find("theme", HTMLButtonElement).onclick = () => {
    const other = (picked ?? systemTheme()) === "dark" ? "light" : "dark";
    picked = other === systemTheme() ? null : other;
    remember("localStorage", "theme", picked);
    apply();
  };
  system.onchange = apply;
  apply();
}
