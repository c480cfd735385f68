// Files chosen, dropped or pasted go straight to the server's disk, never through page memory.

import { element } from "./dom.mjs";

let request = null;

/** Returns a function of files. `report` hears of `progress(share)`, then `done(upload)` or `failed(message)`. */
export function sender(limit, report) {
  return (files) => {
    const large = files.find(({ size }) => size > limit);
    if (large) return report.failed(`${large.name} is over the limit of ${limit / 1e9} GB a file.`);
    if (!files.length) return;
    const form = new FormData();
    for (const file of files) form.append("files", file, file.name);
    request?.abort();
    request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
    request.upload.onprogress = ({ loaded, total }) => report.progress(loaded / total);
    request.onload = ({ target: { response, statusText } }) =>
      response?.upload ? report.done(response.upload) : report.failed(response?.error ?? statusText);
    request.onerror = () => report.failed("The files did not arrive. Check the connection, and drop files rather than a folder.");
    request.open("POST", "api/uploads");
    report.progress(0);
    request.send(form);
  };
}

/** Put a hidden file chooser in `box`. */
export function chooser(box, send) {
  const input = box.appendChild(element("input", { type: "file", multiple: true, hidden: true }));
  input.onchange = () => {
    send([...input.files]);
    input.value = ""; // or choosing the same file again would be no change
  };
  return input;
}

export function acceptDropsAndPastes(send) {
  const overPage = (over) => (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", over);
    if (event.type === "drop") send([...event.dataTransfer.files]);
  };
  document.addEventListener("dragover", overPage(true));
  document.addEventListener("dragleave", overPage(false));
  document.addEventListener("drop", overPage(false));

  document.addEventListener("paste", ({ target, clipboardData }) => {
    if (target.closest?.("input, textarea")) return;
    const text = clipboardData.getData("text/plain"); // a spreadsheet also offers a picture of it
    send(text ? [new File([text], "Pasted table.tsv")] : [...clipboardData.files]);
  });
}
