// Every view is an address: links and forms change it, and the page is drawn from it alone.

import { address } from "./api.js";

let draw;

export function start(drawPage) {
  draw = drawPage;
  document.addEventListener("click", followLink);
  document.addEventListener("submit", followForm);
  addEventListener("popstate", async ({ state }) => {
    await draw();
    scrollTo(0, state?.scrolled ?? 0);
  });
  return draw();
}

export async function go(url) {
  history.replaceState({ scrolled: scrollY }, "");
  history.pushState(null, "", url);
  await draw();
  scrollTo(0, 0);
  document.getElementById("main").focus({ preventScroll: true });
}

export const redraw = () => draw();

export const parameters = () => Object.fromEntries(new URLSearchParams(location.search));

/** This view's address with some parameters changed. */
export const amended = (changes) => address(location.pathname, { ...parameters(), ...changes });

function followLink(event) {
  const link = event.target.closest("a[href]");
  const elsewhere = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!link || elsewhere || event.defaultPrevented || link.origin !== location.origin) return;
  if (link.pathname.startsWith("/api/")) return;
  event.preventDefault();
  if (link.hash) document.querySelector(link.hash).focus();
  else go(link.href);
}

function followForm(event) {
  if (event.defaultPrevented) return;
  event.preventDefault();
  const form = event.target;
  go(address(form.getAttribute("action"), Object.fromEntries(new FormData(form))));
}
