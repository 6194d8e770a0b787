//! Puts right-to-left text in the order in which it is seen. egui joins and orders the letters within each word, but
//! lays the words themselves out from the left.

use std::borrow::Cow;

use unicode_bidi::{BidiClass, BidiInfo, Level, bidi_class};

pub fn as_seen(text: &str) -> Cow<'_, str> {
    let leads = |c: char| matches!(bidi_class(c), BidiClass::R | BidiClass::AL);
    if text.is_ascii() || !text.contains(leads) {
        return text.into();
    }
    let (analysis, mut seen) = (BidiInfo::new(text, Some(Level::ltr())), String::new());
    for paragraph in &analysis.paragraphs {
        let (levels, runs) = analysis.visual_runs(paragraph, paragraph.range.clone());
        for run in runs {
            let letters: Vec<_> = text[run.clone()].chars().collect();
            let in_word = |c: char| leads(c) || bidi_class(c) == BidiClass::NSM;
            match levels[run.start].is_rtl() {
                true => seen.extend(letters.chunk_by(|&a, &b| in_word(a) && in_word(b)).rev().flatten()),
                false => seen.extend(letters),
            }
        }
    }
    seen.into()
}
