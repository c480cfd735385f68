// The server answers 202 while a worker is on a question (core/jobs/desk.py), rather than hold one
// of the browser's six connections that sliders need. Here such a callback is sent again, until
// it has its answer or a newer call for the same outputs has taken its place. So is one that found
// no server, and meanwhile the page says that it is cut off.

{
  const send = window.fetch.bind(window);
  const newest = new Map(); // by outputs

  window.fetch = async (url, options) => {
    if (!String(url).includes("_dash-update-component")) return send(url, options);
    const outputs = JSON.stringify(JSON.parse(options.body).outputs), call = Symbol();
    newest.set(outputs, call);
    for (let pause = 30; ; pause = Math.min(pause * 1.4, 400)) {
      const response = await send(url, options).catch(() => null);
      const cutOff = !response || [502, 503].includes(response.status); // a proxy's words for it
      document.getElementById("cut-off")?.toggleAttribute("hidden", !cutOff);
      if (!cutOff && response.status !== 202) return response;
      await new Promise((resolve) => setTimeout(resolve, cutOff ? 1000 : pause));
      if (newest.get(outputs) !== call) return new Response(null, { status: 204 });
    }
  };
}
