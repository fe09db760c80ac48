/** What can be known of a repository with no model. Paths are relative to it, with forward slashes, and sorted. */
export interface Survey {
  /** The source files that a newcomer would have to know about. */
  significant: string[];
  /** Between significant files. */
  imports: [from: string, to: string][];
  /** Of the significant files, the commonest first. Without a `graph`, that language's imports are not known. */
  languages: { name: string; files: number; graph: boolean }[];
  /** Such as package.json or go.mod, with the names of what each needs at run time. */
  manifests: { path: string; dependencies: string[] }[];
  entry_points: string[];
  /** Likely systems, from the kind of project and its layout. Each path is a folder or a file. */
  suggestions: { name: string; why: string; paths: string[] }[];
  /** The other files that are not ignored, by why they do not count. */
  left_out: Record<string, string[]>;
  /** What the survey could not see, such as folders beyond its cap, each in a sentence. */
  notices: string[];
}
