// For ESLint, which cannot read the types of components. vue-tsc uses the true ones.

declare module '*.vue' {
  const component: import('vue').Component;
  export default component;
}
