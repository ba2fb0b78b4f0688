export const projectExtension = ".cohortree";

/** Some mail programs and browsers add `.zip`. */
export function isProjectName(name: string): boolean {
  return /\.cohortree(\.zip)?$/i.test(name);
}
