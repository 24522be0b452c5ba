// Saving the board's picture, which `reports/board/picture.py` draws, as a PNG for a post.
import { button, html } from "./shapes.js";

const SHARPNESS = 2;

// Each picture has a `label` and a file's `name`, and its `svg`, the `url` of that, or an image's
// `src`.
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

async function savePicture({ name, svg, url, src }) {
  const source = url ? await (await fetch(url)).text() : svg;
  const image = new Image();
  image.src = src ?? `data:image/svg+xml,${encodeURIComponent(source)}`;
  await image.decode();

  const size = { width: SHARPNESS * image.width, height: SHARPNESS * image.height };
  const canvas = html("canvas", size);
  canvas.getContext("2d").drawImage(image, 0, 0, size.width, size.height);
  html("a", { href: canvas.toDataURL("image/png"), download: `${name}.png` }).click();
}
