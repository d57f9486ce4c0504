import validator from 'gltf-validator';

/** What Khronos's validator reports as errors or warnings. */
export async function gltfIssues(bytes) {
  const { issues } = await validator.validateBytes(new Uint8Array(bytes));
  return issues.messages.filter(({ severity }) => severity <= 1).map(({ code, pointer }) => `${code} at ${pointer}`);
}
