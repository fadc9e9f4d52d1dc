/** The id or label in an address that ends with `#element=…`. */
export const linkedElement = (): string | null => new URLSearchParams(location.hash.slice(1)).get('element');

export const linkTo = (id: string): string => new URL(`#${new URLSearchParams({ element: id })}`, location.href).href;
