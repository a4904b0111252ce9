// @ts-check
// Light or dark. A browser may refuse storage, as in a sandbox; the choice then lasts until a reload.

const themeKey = "siftdiff-theme";

function restoreTheme() {
  try {
    const theme = localStorage.getItem(themeKey);
    if (theme === "light" || theme === "dark") document.documentElement.className = theme;
  } catch {
    // The system's theme stays.
  }
}

function toggleTheme() {
  const root = document.documentElement;
  const isDark = root.className ? root.className === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.className = isDark ? "light" : "dark";
  try {
    localStorage.setItem(themeKey, root.className);
  } catch {
    // The page has its theme all the same.
  }
}
