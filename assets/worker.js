// A worker's loader. Text is a request for Python to answer; any other message brings the bundles.

let supply;
const answering = new Promise((resolve) => (supply = resolve)).then(async (given) => {
  const python = await fracasPython(given.indexURL, () => given.archives);
  return python.pyimport("fracas_web.bundles").in_a_worker();
});

self.onmessage = async ({ data }) => {
  if (typeof data !== "string") return supply(data);
  try {
    postMessage([(await answering)(data)]);
  } catch (error) {
    postMessage([null, error.message ?? String(error)]);
  }
};
