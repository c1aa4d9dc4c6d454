//! `-Map`: where each input and each symbol went. libwild has no such option, but tells where it put each section.

use std::fmt::Write;
use std::path::PathBuf;

use linker_layout::Layout;
use object::read::elf::ElfFile64;
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol};

use crate::files::Files;
use crate::request::Input;
use crate::unresolved::demangle;

/// Takes the options that ask for a map out of the inputs. The file `-` is the standard output.
pub(crate) fn take_request(inputs: &mut Vec<Input>) -> Option<PathBuf> {
    let (mut file, mut wants_file) = (None, false);
    inputs.retain(|input| {
        let Input::Option(option) = input else { return true };
        match (
            option.strip_prefix("--").or(option.strip_prefix('-')).unwrap_or_default(),
            std::mem::take(&mut wants_file),
        ) {
            (_, true) => file = Some(option.into()),
            ("Map", _) => wants_file = true,
            ("M" | "print-map", _) => file = Some("-".into()),
            (name, _) => match name.strip_prefix("Map=") {
                Some(named) => file = Some(named.into()),
                None => return true,
            },
        }
        false
    });
    file
}

/// Each output section, with its inputs and its symbols in the order of their addresses.
pub(crate) fn describe(image: &[u8], layout: &[u8], files: &Files) -> Option<String> {
    let (output, layout) = (ElfFile64::<LittleEndian>::parse(image).ok()?, Layout::from_bytes(layout).ok()?);
    let mut rows = Vec::new();
    for input in &layout.files {
        let member =
            input.archive_entry.as_ref().map(|entry| format!("({})", String::from_utf8_lossy(&entry.identifier)));
        let name = files.name_as_user_did(&input.path.to_string_lossy()) + &member.unwrap_or_default();
        let ranges = input.sections.iter().flatten().map(|section| &section.mem_range);
        rows.extend(ranges.map(|range| (range.start, 1, range.end - range.start, name.clone())));
    }
    for symbol in output.symbols().filter(|symbol| symbol.is_definition()) {
        rows.push((symbol.address(), 2, symbol.size(), demangle(symbol.name().ok()?)));
    }
    for section in output.sections() {
        rows.push((section.address(), 0, section.size(), section.name().ok()?.to_owned()));
    }
    rows.retain(|&(address, _, size, _)| address > 0 && size > 0);
    rows.sort();
    let mut text = format!("{:>18} {:>10} Section, input and symbol\n", "Address", "Size");
    for (address, depth, size, name) in rows {
        writeln!(text, "{address:#018x} {size:#10x} {:indent$}{name}", "", indent = 4 * depth).ok()?;
    }
    Some(text)
}
