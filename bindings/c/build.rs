//! Names the shared library for the loader. The number never rises, since the interface only grows.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = |key| std::env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    if target("VENDOR") == "apple" {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libsamestep_c.dylib");
    } else if target("OS") == "android" {
        // An APK can hold no name with a version.
        println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libsamestep_c.so");
    } else if target("FAMILY") == "unix" {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libsamestep_c.so.1");
    }
}
