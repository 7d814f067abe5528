/**
 * The packed scene in a replay's page. A level's own text is escaped there, so it cannot pass for the tag.
 * @type {(page: string) => string}
 */
export const packedSceneIn = (page) => /<script id="parts"[^>]*>([^<]*)/.exec(page)?.[1] ?? "";
