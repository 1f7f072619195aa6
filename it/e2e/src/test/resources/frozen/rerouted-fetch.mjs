// Loaded before the vault's command line. Sends each request to the port at which a sample's server runs today.
const routes = JSON.parse(process.env.FROZEN_ROUTES);
const direct = fetch;

globalThis.fetch = async (address, options) => {
  const { port, pathname, search } = new URL(address);
  if (!routes[port]) throw new TypeError(`No route to ${address}`);
  return direct(`http://127.0.0.1:${routes[port]}${pathname}${search}`, options);
};
