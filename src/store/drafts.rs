//! Unsaved work in the editor, kept so that it survives a kill.
