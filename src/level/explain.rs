//! What the TOML parser and serde say, in a designer's words.

/// What text that was pasted from a page, a chat or a word processor has in it, and the remedy.
const STRAYS: [(&[&str], &str); 4] = [
    (&["\u{a0}", "\u{202f}", "\u{3000}", "\u{200b}"], "a space that is not a plain one; type its spaces again"),
    (&["“", "”", "‘", "’", "„"], "curly quotes; use \"straight\" ones"),
    (&["−", "–"], "a dash in place of a minus sign; type -"),
    (&["```"], "a code fence; remove the line"),
];

/// The parser's message about a place in the text, with the likely cause if that cannot be seen.
pub fn not_toml(message: &str, text: &str, offset: usize) -> String {
    let start = text.get(..offset).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
    let code = text[start..].split(['\n', '#']).next().unwrap_or_default();
    match STRAYS.iter().find(|(signs, _)| signs.iter().any(|sign| code.contains(sign))) {
        Some((_, stray)) => format!("this is not TOML: {message}. The line has {stray}"),
        None => format!("this is not TOML: {message}"),
    }
}

/// serde's message, with a remedy.
pub fn mistyped(message: &str) -> String {
    let quoted: Vec<_> = message.split('`').skip(1).step_by(2).collect();
    let unknown = |what: &str| {
        let (word, known) = quoted.split_first()?;
        let near = known.iter().min_by_key(|known| strsim::damerau_levenshtein(word, known));
        Some(match near.filter(|near| strsim::damerau_levenshtein(word, near) <= 1 + word.len() / 4) {
            Some(near) => format!("there is no {what} `{word}`; did you mean `{near}`?"),
            None => format!("there is no {what} `{word}` here; use one of: {}", known.join(", ")),
        })
    };
    let wrong = || {
        let (found, wanted) = message.split_once(", expected ")?;
        let wanted = match wanted {
            "f32" => "a number, with no quotes",
            "u8" | "u32" => "a whole number from 0 to 255, with no quotes",
            "a boolean" => "true or false",
            "a string" => "text in quotes",
            "a sequence" => "a list in [brackets], or each table under a [[double]] heading",
            table if table.starts_with("struct") => "a table, as in { key = value }",
            point if point.contains("matrix") => "three numbers, as in [x, y, z]",
            other => other,
        };
        Some(format!("{found}; write {wanted}"))
    };
    let reworded = match message {
        _ if message.starts_with("unknown field") => unknown("key"),
        _ if message.starts_with("unknown variant") => unknown("choice"),
        _ if message.starts_with("missing field") => quoted.first().map(|key| format!("`{key}` is missing; add it")),
        _ => wrong(),
    };
    reworded.unwrap_or_else(|| message.to_owned())
}
