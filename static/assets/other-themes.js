// A script that was written for Material for MkDocs waits for each page with `document$.subscribe`.
Object.assign(window, { document$: { subscribe: (/** @type {(page: Document) => void} */ run) => run(document) } });
