/** Runs a script from beside the page, and returns the value that it leaves. Scripts, unlike fetch, also load from file://. */
export function loadValue<T>(path: string): Promise<T> {
  const script: HTMLScriptElement & { rows?: T } = document.createElement("script");
  return new Promise((resolve, reject) => {
    script.onload = script.onerror = () => (script.rows ? resolve(script.rows) : reject(new Error(path)));
    script.src = path;
    document.head.append(script);
  });
}
