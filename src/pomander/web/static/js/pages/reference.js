// The JSON API's reference, drawn from its OpenAPI description.

import { get } from "../api.js";
import { h } from "../dom.js";
import { section } from "../sections.js";

export async function referencePage() {
  const { info, paths, components } = await get("/api/openapi.json");
  const resolve = (schema) => components.schemas[schema.$ref.split("/").pop()];
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => entry(method, path, operation, resolve)),
  );
  const records = Object.entries(components.schemas)
    .filter(([name]) => !name.startsWith("Body_"))
    .map(([name, schema]) => folded([h("code", name), schema.description], properties(schema)));
  const header = h("header.opening", h("h1", "JSON API"), h("p.lead", info.description));
  const description = h("a", { href: "/api/openapi.json" }, "OpenAPI description");
  return {
    title: "JSON API",
    content: [
      header,
      section("Requests", description, operations),
      section("Records", null, records),
    ],
  };
}

function entry(method, path, { description, parameters = [], requestBody, responses }, resolve) {
  const body = Object.values(requestBody?.content ?? {}).map(({ schema }) => resolve(schema));
  const answers = Object.entries(responses[200]?.content ?? {}).map(([media, { schema }]) =>
    media.endsWith("json") && schema ? typeName(schema) : media,
  );
  return folded(
    [h("code", `${method.toUpperCase()} ${path}`), description],
    [
      parameters.map(({ name, schema }) => fact(name, schema)),
      body.map(properties),
      answers.length && [h("dt", "Answer"), h("dd", h("code", answers.join(", ")))],
    ],
  );
}

const folded = ([name, words], facts) =>
  h("details.operation", h("summary", name, h("span.quiet", words)), h("dl.facts", facts));

const properties = (schema) => Object.entries(schema.properties ?? {}).map((pair) => fact(...pair));

const fact = (name, schema) => [
  h("dt", h("code", name)),
  h("dd", h("code", typeName(schema)), " ", schema.description),
];

function typeName(schema) {
  if (schema.$ref) return schema.$ref.split("/").pop();
  if (schema.anyOf) return schema.anyOf.map(typeName).join(" | ");
  if (schema.enum) return schema.enum.map((value) => `"${value}"`).join(" | ");
  if (schema.items) return `${typeName(schema.items)}[]`;
  return schema.type ?? "object";
}
