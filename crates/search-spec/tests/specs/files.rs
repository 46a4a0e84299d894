//! Files as people save them, and files that are not there.

use std::fs;
use std::path::Path;

use search_spec::{Error, Spec};
use serde_json::Value as Json;
use tempfile::{TempDir, tempdir};

use crate::domains::registry;
use crate::{trace_of, words};

const CITIES: &str = "domain = 'roads'\n[problem]\nstart = '北京'\ngoal = 'Москва'\nedges = [\n  ['北京', 'Москва', 2],\n]\n";

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempdir().unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

fn run(path: impl AsRef<Path>) -> Result<Json, Error> {
    trace_of(&Spec::read(path, &registry())?)
}

#[test]
fn every_way_of_saving_gives_the_same_result() {
    let marked = format!("\u{feff}{}", CITIES.replace('\n', "\r\n"));
    let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
    let saved: [Vec<u8>; 6] = [
        CITIES.trim_end().into(),
        CITIES.replace('\n', "\r").into(),
        CITIES.replace('\n', " \n\n").into(),
        marked.clone().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for bytes in saved {
        let folder = folder(&[("spec.toml", &bytes)]);
        assert_eq!(words(&run(folder.path().join("spec.toml")).unwrap()["path"]), "北京 Москва");
    }
}

#[test]
fn another_encoding_is_refused_at_its_first_strange_byte() {
    let folder = folder(&[("gbk.toml", b"domain = 'roads'\ntitle = '\xb1\xb1\xbe\xa9'\n")]);
    let error = run(folder.path().join("gbk.toml")).unwrap_err();
    assert!(error.advice().concat().contains("UTF-8"));
    assert!(matches!(error.position(), Some((_, 2, 10))));
}

#[test]
fn a_file_is_relative_to_its_spec_and_a_claimed_file_needs_none() {
    let folder = folder(&[
        ("spec.toml", b"domain = 'roads'\n[problem]\nfile = 'small.ROADS'"),
        ("small.ROADS", b"from,to,cost\nS,A,1"),
    ]);
    for name in ["spec.toml", "small.ROADS"] {
        assert_eq!(words(&run(folder.path().join(name)).unwrap()["visited"]), "S A");
    }
}

#[test]
fn a_file_that_cannot_be_used_is_explained() {
    let folder = folder(&[
        ("spec.toml", b"domain = 'roads'\n[problem]\nfile = 'edgse.csv'"),
        ("edges.csv", b"from,to,cost\nS,A,1"),
    ]);
    let error = |name| run(folder.path().join(name)).unwrap_err();
    assert!(matches!(error("spec.toml").position(), Some((_, 3, 8))));
    assert!(error("spec.toml").advice()[0].ends_with("edges.csv`?"));
    assert!(error("spec").advice()[0].ends_with("spec.toml`?"));
    assert!(error("nowhere/spec.toml").message().contains("there is no file"));
    assert!(error(".").message().contains("is a folder"));
    assert!(error("edges.csv").advice().concat().contains("which is TOML"));
}
