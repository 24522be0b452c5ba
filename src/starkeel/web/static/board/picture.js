// Saving the board's picture, which `reports/board/picture.py` draws, as a PNG for a post.
import { button, html } from "./shapes.js";

const SHARPNESS = 2;

// Each picture has a `label` and a file's `name`. Its source is an `svg`, the `url` of one, or one
// that is `packed`: deflated, in base64.
export function pictureButtons(pictures) {
  const problem = html("p", { class: "bad", role: "alert" });
  const buttons = pictures.map((picture) => {
    const save = async () => {
      const isSaved = await savePicture(picture).then(() => true, () => false);
      problem.textContent = isSaved ? "" : "The picture could not be fetched. Try again.";
    };
    return button(picture.label, save, { class: "small" });
  });
  return html("div", {}, html("div", { class: "buttons" }, buttons), problem);
}

async function sourceOf({ svg, url, packed }) {
  if (svg) return svg;
  if (url) return (await fetch(url)).text();
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(unpacked).text();
}

async function savePicture({ name, ...source }) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(await sourceOf(source))}`;
  await image.decode();

  const size = { width: SHARPNESS * image.width, height: SHARPNESS * image.height };
  const canvas = html("canvas", size);
  canvas.getContext("2d").drawImage(image, 0, 0, size.width, size.height);
  html("a", { href: canvas.toDataURL("image/png"), download: `${name}.png` }).click();
}
