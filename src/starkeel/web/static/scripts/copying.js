// Copying the text of a box.

// Gives the words for the button.
export async function copyFrom(box) {
  box.select();
  const isCopied = await copySelection(box);
  return isCopied ? "Copied" : "Selected: now copy it";
}

// A page that came by plain HTTP has no clipboard.
function copySelection(box) {
  if (!navigator.clipboard) return document.execCommand("copy");
  return navigator.clipboard.writeText(box.value).then(
    () => true,
    () => false,
  );
}
