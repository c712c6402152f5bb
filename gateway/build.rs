//! Embeds the pages afresh when one is added or removed, which `include_dir!` cannot notice.

fn main() {
    println!("cargo::rerun-if-changed=web");
}
