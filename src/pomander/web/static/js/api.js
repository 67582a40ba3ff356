// Calls to the JSON API. A failure is thrown as an Error whose message can be shown as it is.

/** A path with a query string, leaving out the parameters that are empty. */
export function address(path, parameters = {}) {
  const given = Object.entries(parameters).filter(([, value]) => value);
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

export async function request(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The explorer does not answer. Is “pomander serve” still running?");
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.detail ?? `The explorer failed (${response.status}). See its terminal.`);
}

export async function get(path, parameters) {
  return (await request(address(path, parameters))).json();
}

export async function put(path, value) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "PUT", headers, body: JSON.stringify(value) });
}

export function post(url, fields) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value) body.append(name, value);
  return request(url, { method: "POST", body });
}
