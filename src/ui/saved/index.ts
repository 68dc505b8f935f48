export { bundleEnding, bundleText } from "./bundle.js";
export { draftRow, showDrafts } from "./draft-list.js";
export { newId, type Draft } from "./drafts.js";
export { openFile, readFile } from "./files.js";
export type { Kind } from "./kind.js";
export { Session } from "./session.js";
export { versionsOf } from "./versions.js";
