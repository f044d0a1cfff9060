/** A whole file, or an error that names it. */
export async function download(address: URL | string, init?: RequestInit): Promise<ArrayBuffer> {
  const response = await fetch(address, init);
  if (!response.ok) throw new Error(`${address}: status ${response.status}`);
  return response.arrayBuffer();
}
