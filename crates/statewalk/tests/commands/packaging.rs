//! What a packaged crate must carry.

use std::fs;

use crate::support::root;

#[test]
fn every_published_crate_has_the_licences_and_those_with_the_font_have_its_licence_too() {
    let read = |path: &str| fs::read_to_string(root().join(path)).expect(path);
    let mut published = 0;
    for entry in fs::read_dir(root().join("crates")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let manifest = read(&format!("crates/{name}/Cargo.toml"));
        if manifest.contains("publish = false") {
            continue;
        }
        published += 1;
        for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
            assert_eq!(read(&format!("crates/{name}/{licence}")), read(licence), "{name}");
        }
        if manifest.contains("dejavu") || manifest.contains("search-view.workspace") {
            assert!(read(&format!("crates/{name}/LICENSE-FONT")).contains("Bitstream Vera"));
        }
    }
    assert!(published >= 10);
}
