// Sets the properties of Dash's components from the browser.

export const setProps = (id, props) => window.dash_clientside.set_props(id, props);

/** For a part of a panel or a sweep, which may have left the page: `set_props` would then throw. */
export function setPart(id, props) {
  if (window.dash_component_api.getLayout(id)?.props?.id?.type === id.type) setProps(id, props);
}
