import { create } from 'zustand';
import { persist } from 'zustand/middleware';

/** One arrow. A relationship with several sources is drawn as several, so its id alone does not name one. */
export interface SelectedLink {
  id: string;
  from: string;
  to: string;
}

export interface UiState {
  hasCase: boolean;
  /** Differs for each argument file of each project, so it can key what belongs to one. */
  caseKey: string | null;
  /** False with no case, in a second tab, on a past version and in the viewer. */
  canEdit: boolean;
  /** The id of the selected element or link. */
  selection: string | null;
  /** The parent under which the selection was picked, which matters for an element that has several. */
  selectionParent: string | null;
  /** Set while the selection is a link. */
  selectedLink: SelectedLink | null;
  /** Asks the canvas and the outline to unfold to an element and bring it into view. Each request is a new object. */
  revealRequest: { id: string } | null;
  /** Asks the canvas to edit an element's statement in place. It sets this back to null when it has begun. */
  editRequest: { id: string } | null;
  /** The element whose statement is being edited in the outline. */
  outlineEdit: string | null;
  /** The language shown; null is each element's primary text. */
  language: string | null;
  /** The branch that the canvas is narrowed to. */
  focusRoot: string | null;
  view: string;
  /** Null while the dock is collapsed. */
  dockTab: string | null;
  /** The id of a feature's dialog that is open. */
  dialog: string | null;
  settingsSection: string | null;
}

export const ARGUMENT_VIEW = 'canvas';

/** What belongs to one argument file, and is forgotten when another opens. */
export const NOTHING_SELECTED = {
  selection: null,
  selectionParent: null,
  selectedLink: null,
  revealRequest: null,
  editRequest: null,
  outlineEdit: null,
  language: null,
  focusRoot: null,
} satisfies Partial<UiState>;

export const useUi = create<UiState>(() => ({
  ...NOTHING_SELECTED,
  hasCase: false,
  caseKey: null,
  canEdit: false,
  view: ARGUMENT_VIEW,
  dockTab: null,
  dialog: null,
  settingsSection: null,
}));

export const select = (id: string | null, parent: string | null = null): void =>
  useUi.setState({ selection: id, selectionParent: parent, selectedLink: null });

export const selectLink = (link: SelectedLink): void =>
  useUi.setState({ selection: link.id, selectionParent: null, selectedLink: link });

/** Selects an element and shows it on the canvas. */
export const reveal = (id: string, parent: string | null = null): void =>
  useUi.setState({
    selection: id,
    selectionParent: parent,
    selectedLink: null,
    revealRequest: { id },
    view: ARGUMENT_VIEW,
  });

export const requestEdit = (id: string): void => useUi.setState({ editRequest: { id }, view: ARGUMENT_VIEW });
export const setLanguage = (language: string | null): void => useUi.setState({ language });
export const setFocusRoot = (focusRoot: string | null): void => useUi.setState({ focusRoot });
export const openView = (view: string): void => useUi.setState({ view });
export const openDock = (dockTab: string | null): void => useUi.setState({ dockTab });
export const openDialog = (dialog: string): void => useUi.setState({ dialog });
export const closeDialog = (): void => useUi.setState({ dialog: null });
export const openSettings = (settingsSection: string | null = null): void =>
  useUi.setState({ dialog: 'settings', settingsSection });

export interface Preferences {
  /** Signs comments and the history. Empty until the person gives one. */
  personName: string;
  outlineOpen: boolean;
  inspectorOpen: boolean;
  outlineWidth: number;
  inspectorWidth: number;
  dockHeight: number;
}

export const usePreferences = create(
  persist<Preferences>(
    () => ({
      personName: '',
      outlineOpen: true,
      inspectorOpen: true,
      outlineWidth: 288,
      inspectorWidth: 328,
      dockHeight: 260,
    }),
    { name: 'casewright.preferences' },
  ),
);
