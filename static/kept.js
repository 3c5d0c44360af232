// What a tab keeps until it is closed. Where storage is switched off or full, it keeps nothing.
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

export const kept = {
  get: (key) => withStorage((storage) => JSON.parse(storage.getItem(key))),
  set: (key, value) => withStorage((storage) => storage.setItem(key, JSON.stringify(value))),
  remove: (key) => withStorage((storage) => storage.removeItem(key)),
  clear: () => withStorage((storage) => storage.clear()),
};
