/** The bundler gives such a file as its text. */
declare module '*.svg' {
  const text: string;
  export default text;
}
