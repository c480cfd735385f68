"""The tabs below the maps. Each works only while it is the one on show."""

import dash_mantine_components as dmc

from . import features, quality, selection, shown, sweep, table

TABS = {
    "selection": selection,
    "quality": quality,
    "features": features,
    "sweep": sweep,
    "table": table,
}


def layout() -> dmc.Tabs:
    names = dmc.TabsList([dmc.TabsTab(name.title(), value=name) for name in TABS])
    bodies = [dmc.TabsPanel(tab.layout(), value=name) for name, tab in TABS.items()]
    return dmc.Tabs(
        [names, *bodies, *shown.stores()],
        id="tabs",
        value="selection",
        className="tabs",
        keepMountedMode="display-none",
    )
