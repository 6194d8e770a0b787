//! What web/page.js does for the game.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    pub fn canvas() -> web_sys::HtmlCanvasElement;
    /// A value from the address's query.
    pub fn parameter(name: &str) -> Option<String>;
    /// The player has pressed something, and the tab is in sight.
    #[wasm_bindgen(js_name = allowsSound)]
    pub fn allows_sound() -> bool;
    /// The screen is a phone's.
    #[wasm_bindgen(js_name = isSmall)]
    pub fn is_small() -> bool;
    /// A frame has been drawn, of a screen with this title.
    pub fn drawn(title: &str);
    /// Covers the game with a message. It cannot go on.
    pub fn stop(message: &str, detail: &str);
    /// Stops, with the message for that.
    #[wasm_bindgen(js_name = loseGraphics)]
    pub fn lose_graphics();

    /// A file that the player has dropped or chosen.
    pub type Dropped;
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Dropped) -> String;
    /// `None` if it cannot be read, or is too large to try.
    #[wasm_bindgen(method, getter)]
    pub fn bytes(this: &Dropped) -> Option<Vec<u8>>;
    /// Those that came together, once.
    #[wasm_bindgen(js_name = takeDropped)]
    pub fn take_dropped() -> Vec<Dropped>;
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    pub fn warn(warning: &str);
}
