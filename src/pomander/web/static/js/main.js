// Choose the page for the address, and draw it.

import { get } from "./api.js";
import { fill, h } from "./dom.js";
import { listenForKeys } from "./keys.js";
import { comparePage } from "./pages/compare.js";
import { homePage } from "./pages/home.js";
import { itemPage } from "./pages/item.js";
import { referencePage } from "./pages/reference.js";
import { searchPage } from "./pages/search.js";
import { sourcePage } from "./pages/source.js";
import { verdictsPage } from "./pages/verdicts.js";
import { parameters, start } from "./router.js";
import { failure, message } from "./sections.js";
import { loadSources } from "./sources.js";
import { hideTree, showTree } from "./tree.js";
import { ignoreStrayFiles } from "./upload.js";

const PAGES = {
  "": homePage,
  sources: sourcePage,
  search: searchPage,
  items: itemPage,
  compare: comparePage,
  verdicts: verdictsPage,
  reference: referencePage,
};

const main = document.getElementById("main");
let latest = 0;

async function draw() {
  const turn = ++latest;
  main.setAttribute("aria-busy", "true");
  const page = await build().catch((error) => ({
    title: "Not shown",
    content: [failure(error, "This page cannot be shown"), wayBack()],
  }));
  if (turn !== latest) return;
  document.title = `${page.title} · Pomander`;
  fill(main, page.content);
  if (page.browsing) showTree(page.source);
  else hideTree();
  for (const link of document.querySelectorAll(".masthead nav a")) {
    const here = link.pathname === (page.browsing ? "/" : location.pathname);
    link.setAttribute("aria-current", here && "page");
  }
  document.getElementById("quick-search").reset();
  main.setAttribute("aria-busy", "false");
}

async function build() {
  // Both are fetched for every page, because indexing and verdicts change the counts.
  const [about] = await Promise.all([get("/api/about"), loadSources()]);
  for (const element of document.querySelectorAll("[data-needs-collection]")) {
    element.hidden = !about.collection;
  }
  const [, name, ...rest] = location.pathname.split("/");
  const page = !about.collection && !name ? comparePage : PAGES[name];
  if (!Object.hasOwn(PAGES, name)) {
    const advice = "The link may be incomplete.";
    return { title: "No such page", content: [message("No such page", advice), wayBack()] };
  }
  return page({ about, id: decodeURIComponent(rest.join("/")), parameters: parameters() });
}

const wayBack = () => h("p.pager", h("a.button", { href: "/" }, "Go to the first page"));

listenForKeys();
ignoreStrayFiles();
start(draw);
