//! What the targets share.

use std::sync::Arc;

use sarsen::edit::import::{self, Destination, Format, Original};

/// Whatever imports must import again into its own level and change nothing.
pub fn import_twice(format: Format, bytes: &[u8]) {
    let run = |text, files| {
        import::import(Original { format, bytes, read: &mut |_| None }, Destination { stem: "fuzz", text, files })
    };
    let Ok(first) = run(None, Arc::new(|_| None)) else { return };
    let (mut files, text) = (first.files, &first.level.source.text);
    files.extend([first.record]);
    let second = run(Some(text), Arc::new(move |path| files.get(path).cloned())).unwrap();
    assert_eq!(second.level.source.text, *text);
}
