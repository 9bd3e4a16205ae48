//! The macro that describes a class.

/// `Exports: "header" like "EngineType"` names the struct that holds the class's exports, gives its TypeScript
/// header, and says whose documentation its members take if they have none.
///
/// In each group, `via` names a function that lends the Rust value behind `this`. A member is a `new`, a `get`, a `fn`
/// or a `static`. Its arguments are read first, so a getter on one of them finds nothing borrowed.
macro_rules! class {
    (
        $(#[doc = $class_doc:literal])*
        $exports:ident: $header:literal like $like:literal;
        $(via $via:ident |$value:pat_param, $this:pat_param| {$(
            $(#[doc = $doc:literal])*
            $kind:ident $name:ident($($argument:ident: $type:ty),* $(,)?) -> $returned:ty = $body:expr;
        )*})*
    ) => {
        #[wasm_bindgen::prelude::wasm_bindgen]
        pub struct $exports;

        #[wasm_bindgen::prelude::wasm_bindgen]
        #[allow(unused_variables, reason = "a member need not use all that its group is lent")]
        impl $exports {$($(
            pub fn $name(
                this: &wasm_bindgen::JsValue,
                $($argument: &wasm_bindgen::JsValue),*
            ) -> Result<wasm_bindgen::JsValue, wasm_bindgen::JsValue> {
                let work = || -> $crate::boundary::Thrown<wasm_bindgen::JsValue> {
                    $(let $argument: $type = $crate::boundary::argument($argument, stringify!($argument))?;)*
                    let $this = this;
                    $via(this, |$value| {
                        let returned: $returned = $body;
                        Ok($crate::boundary::ToJs::to_js(&returned))
                    })
                };
                work().map_err(|exception| exception.0)
            }
        )*)*}

        #[cfg(test)]
        #[allow(unused_imports, unused_mut, reason = "a class need not have members")]
        impl $exports {
            pub fn declare(module: &mut $crate::boundary::Module) {
                use $crate::boundary::{Class, FromJs, Member, ToJs};
                let mut class = Class::new(stringify!($exports), $header, $like, &[$($class_doc),*]);
                $($(
                    let arguments = vec![$(Member::new(stringify!($argument), <$type as FromJs>::accepted(module))),*];
                    let member = Member::new(stringify!($name), <$returned as ToJs>::returned(module));
                    class.add(stringify!($kind), member.doc(&[$($doc),*]), arguments);
                )*)*
                module.class(class);
            }
        }
    };
}
