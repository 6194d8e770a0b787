//! The report's HTML. maud escapes all that is spliced in, so names and notes stay text.

use std::sync::Arc;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::entry::Entry;
use super::map;
use super::moments::Moment;
use crate::replay::Clock;
use crate::run::{Figures, IncidentKind};
use crate::store;

/// The page runs no script and fetches nothing, and tells the browser to hold it to that.
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const COUNTED: [(IncidentKind, &str); 4] = [
    (IncidentKind::Fall, "falls"),
    (IncidentKind::KnockBack, "knock-backs"),
    (IncidentKind::StoneLost, "stones lost"),
    (IncidentKind::Stuck, "stones stuck"),
];
/// With more runs of a level than this, each one's details start folded.
const UNFOLDED: usize = 3;

pub fn whole(runs: &[Entry], moments: &[Moment], failures: &[String]) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Sarsen report: " (plural(runs.len(), "run")) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                @let levels = by_level(runs);
                header {
                    h1 { "Sarsen report" }
                    p { (plural(runs.len(), "run")) " of " (plural(levels.len(), "level")) ", as they were recorded." }
                }
                @if !failures.is_empty() {
                    section { h2 { "Not opened" } @for failure in failures { p.warning { (failure) } } }
                }
                @for runs in &levels { (level(runs)) }
                section { h2 { "The worst moments" } div.moments { @for own in moments { (moment(own)) } } }
            }
        }
    }
}

/// Two versions of a level are two levels, since their maps and times differ.
fn by_level(runs: &[Entry]) -> Vec<Vec<&Entry>> {
    let mut levels: Vec<Vec<&Entry>> = Vec::new();
    for run in runs {
        match levels.iter_mut().find(|level| Arc::ptr_eq(&level[0].level, &run.level)) {
            Some(level) => level.push(run),
            None => levels.push(vec![run]),
        }
    }
    levels
}

fn level(runs: &[&Entry]) -> Markup {
    let mut times: Vec<_> = runs.iter().filter_map(|run| run.outcome.won_at).collect();
    times.sort_unstable();
    let time = |tick: Option<&u32>| tick.map_or("none".to_owned(), |&tick| Clock(tick).to_string());
    html! {
        section {
            h2 { (runs[0].level.name) }
            div.overview {
                div { (map::draw(&runs[0].level, runs)) }
                dl {
                    div { dd { (times.len()) " of " (runs.len()) } dt { "won" } }
                    div { dd { (runs.iter().filter(|run| run.outcome.stars == 3).count()) } dt { "with three stars" } }
                    div { dd { (time(times.first())) } dt { "quickest win" } }
                    div { dd { (time(times.get(times.len() / 2))) } dt { "median win" } }
                    @for (kind, name) in COUNTED {
                        div { dd { (runs.iter().map(|run| run.count(kind)).sum::<usize>()) } dt { (name) } }
                    }
                }
            }
            div.scroll { (table(runs)) }
            @for run in runs { (details(run, runs.len() <= UNFOLDED)) }
        }
    }
}

fn table(runs: &[&Entry]) -> Markup {
    let camera = Figures::default().named();
    html! {
        table {
            thead {
                tr { th colspan=(3 + COUNTED.len()) {} th.group colspan=(camera.len()) { "camera" } }
                tr {
                    th { "run" } th { "outcome" } th { "time" }
                    @for (_, name) in COUNTED { th { (name) } }
                    @for (name, _) in &camera { th { (name) } }
                }
            }
            tbody {
                @for run in runs {
                    tr {
                        td { a href={ "#run-" (run.number) } { (run.number) ". " (run.name()) } (tags(run)) }
                        td { @if run.outcome.won_at.is_some() { "won " span.stars { ("★".repeat(run.outcome.stars.into())) } } @else { "not won" } }
                        td { (run.outcome.time().to_string()) }
                        @for (kind, _) in COUNTED { td { (run.count(kind)) } }
                        @for (_, value) in run.figures.named() { td { (value) } }
                    }
                }
            }
        }
    }
}

fn tags(run: &Entry) -> Markup {
    let more = [(!run.notes.is_empty()).then_some("marked"), run.warning.as_ref().map(|_| "cut short")];
    html! { @for tag in run.header.labels().into_iter().chain(more.into_iter().flatten()) { " " span.tag { (tag) } } }
}

fn details(run: &Entry, unfolded: bool) -> Markup {
    html! {
        details open[unfolded] {
            summary { b { (run.number) ". " (run.name()) } ": " (run.outcome.to_string()) (tags(run)) }
            p id={ "run-" (run.number) } {
                code { (run.command(None)) } " Build " (run.header.build)
                @if let Some(time) = store::local_time(run.header.started_ms) { ", " (time) }
            }
            @if let Some(warning) = &run.warning { p.warning { (warning) } }
            div.plots { @for plot in &run.plots { (plot) } }
            @for note in &run.notes {
                p.note {
                    b { (Clock(note.tick).to_string()) } " " bdi { @if note.text.is_empty() { "Marker" } @else { (note.text) } }
                    " " code { (run.command(Some(note.tick))) }
                }
            }
        }
    }
}

fn moment(Moment { run, tick, what, picture }: &Moment) -> Markup {
    html! {
        figure {
            @if let Some(picture) = picture { img src=(picture) alt=(what); }
            figcaption {
                b { (what) } " at " (Clock(*tick).to_string()) " in " a href={ "#run-" (run.number) } { "run " (run.number) }
                br; code { (run.command(Some(*tick))) }
            }
        }
    }
}

fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
