//! What `src/host.ts` does for the module. Each function is described there.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../host.js")]
extern "C" {
    #[wasm_bindgen(catch)]
    pub fn number(value: &JsValue) -> Result<f64, JsValue>;
    #[wasm_bindgen(catch)]
    pub fn integer(value: &JsValue, least: f64, most: f64) -> Result<f64, JsValue>;
    #[wasm_bindgen(catch)]
    pub fn wide(value: &JsValue) -> Result<u64, JsValue>;
    #[wasm_bindgen(catch)]
    pub fn flag(value: &JsValue) -> Result<bool, JsValue>;
    #[wasm_bindgen(catch)]
    pub fn text(value: &JsValue) -> Result<String, JsValue>;
    #[wasm_bindgen(catch)]
    pub fn bytes(value: &JsValue) -> Result<Vec<u8>, JsValue>;
    #[wasm_bindgen(catch)]
    pub fn component(value: &JsValue, index: u32, count: u32) -> Result<f64, JsValue>;
    #[wasm_bindgen(catch)]
    pub fn count(list: &JsValue, width: u32) -> Result<u32, JsValue>;
    #[wasm_bindgen(catch)]
    pub fn item(list: &JsValue, index: u32, width: u32) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = idOf)]
    pub fn id_of(value: &JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = ownerOf)]
    pub fn owner_of(part: &JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = handleOf)]
    pub fn handle_of(value: &JsValue) -> Result<f64, JsValue>;

    pub fn names(words: &str) -> JsValue;
    #[wasm_bindgen(catch)]
    pub fn pick(names: &JsValue, value: &JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch)]
    pub fn choose(names: &JsValue, value: &JsValue) -> Result<u32, JsValue>;
    #[wasm_bindgen(catch)]
    pub fn untag(names: &JsValue, value: &JsValue) -> Result<JsValue, JsValue>;
    pub fn at(list: &JsValue, index: u32) -> JsValue;

    pub fn assemble(names: &JsValue, values: Vec<JsValue>) -> JsValue;
    pub fn tagged(name: JsValue, fields: JsValue) -> JsValue;
    pub fn list(values: Vec<JsValue>) -> JsValue;
    pub fn vector(x: f64, y: f64, z: f64) -> JsValue;
    pub fn quaternion(x: f32, y: f32, z: f32, w: f32) -> JsValue;
    #[wasm_bindgen(js_name = copy)]
    pub fn copy_bytes(bytes: &[u8]) -> JsValue;
    #[wasm_bindgen(js_name = copy)]
    pub fn copy_floats(floats: &[f32]) -> JsValue;
    #[wasm_bindgen(catch)]
    pub fn overwrite(target: &JsValue, floats: &[f32]) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = fillPoses)]
    pub fn fill_poses(poses: &JsValue, start: *const f64, length: usize) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = keepState)]
    pub fn keep_state(target: &JsValue, words: &[u32]) -> Result<(), JsValue>;
    pub fn resource(class: &JsValue, handle: f64) -> JsValue;
    pub fn part(class: &JsValue, owner: &JsValue, id: JsValue) -> JsValue;

    #[wasm_bindgen(catch)]
    pub fn call(function: &JsValue, first: &JsValue, second: &JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch)]
    pub fn callable(value: &JsValue) -> Result<(), JsValue>;

    pub fn failure(class: &str, debug: &str, message: &str) -> JsValue;
    #[wasm_bindgen(js_name = sceneFailure)]
    pub fn scene_failure(message: &str, line: Option<usize>, column: Option<usize>) -> JsValue;
    pub fn misfit(problem: &str) -> JsValue;
    pub fn within(error: JsValue, key: JsValue) -> JsValue;
}

#[wasm_bindgen(raw_module = "../game.js")]
extern "C" {
    /// A game with its defaults filled in, which speaks in bytes.
    #[derive(Clone)]
    pub type Rules;

    #[wasm_bindgen(constructor, catch)]
    pub fn new(game: &JsValue) -> Result<Rules, JsValue>;
    #[wasm_bindgen(method, getter)]
    pub fn version(this: &Rules) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn lookback(this: &Rules) -> JsValue;
    #[wasm_bindgen(method, catch, js_name = initialState)]
    pub fn initial_state(this: &Rules) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = encodeInput)]
    pub fn encode_input(this: &Rules, input: &JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = decodeState)]
    pub fn decode_state(this: &Rules, state: JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = decodeEvent)]
    pub fn decode_event(this: &Rules, event: JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    pub fn predict(this: &Rules, last: JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = isSameEvent)]
    pub fn is_same_event(this: &Rules, predicted: JsValue, corrected: JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    pub fn advance(
        this: &Rules,
        world: JsValue,
        state: JsValue,
        inputs: JsValue,
        past: &dyn Fn(JsValue, JsValue) -> Result<JsValue, JsValue>,
    ) -> Result<JsValue, JsValue>;
}
