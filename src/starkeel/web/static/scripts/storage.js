// The browser's stores, which may be full or switched off.

const DRAFT_PREFIX = "draft-";

// What the step returns, or null if the browser refuses it.
export function ifAllowed(step) {
  try {
    return step();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    return null;
  }
}

export const newDraftId = () => DRAFT_PREFIX + Math.random().toString(36).slice(2);

export function readDraft(id) {
  if (!id?.startsWith(DRAFT_PREFIX)) return null;
  const text = ifAllowed(() => localStorage.getItem(id));
  return text ? { ...JSON.parse(text), id } : null;
}

// Says whether it was stored.
export function storeDraft(id, record) {
  const store = () => {
    localStorage.setItem(id, JSON.stringify(record));
    return true;
  };
  return ifAllowed(store) ?? false;
}

export function removeDraft(id) {
  ifAllowed(() => localStorage.removeItem(id));
}

// The latest comes first.
export function storedDrafts() {
  const ids = ifAllowed(() => Object.keys(localStorage)) ?? [];
  const drafts = ids.map(readDraft).filter(Boolean);
  return drafts.sort((first, second) => (second.time ?? 0) - (first.time ?? 0));
}
