//! `-S`: an object as a file for GNU's assembler. Instructions are given by their bytes, with their meaning beside them,
//! since another choice of encodings would move the code from under its unwind tables.
//!
//! ```text
//! main:
//!     .byte 0x55                                        # push    rbp
//! ```

use std::collections::BTreeMap;
use std::fmt::Write;

use iced_x86::Formatter;
use object::read::elf::{ElfFile64, ElfSection64, ElfSymbol64, SectionHeader};
use object::{
    LittleEndian, Object, ObjectComdat, ObjectSection, ObjectSymbol, RelocationFlags, RelocationTarget, SectionIndex,
    SectionKind, elf,
};
use rustc_hash::FxHashMap;

use crate::listing;
use crate::unit::CodegenError;

type File<'a> = ElfFile64<'a, LittleEndian>;
type Section<'a> = ElfSection64<'a, 'a, LittleEndian>;
type Symbol<'a> = ElfSymbol64<'a, 'a, LittleEndian>;

const BYTES_IN_A_ROW: u64 = 16;

/// The assembly that gives this object again.
pub fn as_assembly(object: &[u8]) -> Result<String, CodegenError> {
    write(&File::parse(object).map_err(CodegenError::object)?).map_err(CodegenError::object)
}

fn write<'a>(file: &'a File<'a>) -> object::Result<String> {
    let (mut text, mut groups, mut labels) = (String::new(), FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
    for group in file.comdats() {
        let signature = group.name()?;
        groups.extend(group.sections().map(|section| (section, signature)));
    }
    for symbol in file.symbols().filter(|symbol| symbol.name().is_ok_and(|name| !name.is_empty())) {
        match (symbol.elf_symbol().st_type(), symbol.section_index()) {
            (elf::STT_SECTION, _) => {}
            (elf::STT_FILE, _) => text += &format!("\t.file {}\n", literal(symbol.name()?)),
            (_, Some(section)) => labels.entry(section).or_default().push(symbol),
            (_, None) => text += &attributes(&symbol)?,
        }
    }
    for section in file.sections().filter(|section| section.kind() != SectionKind::Metadata) {
        text += &heading(&section, groups.get(&section.index()).copied())?;
        text += &contents(file, &section, &labels.remove(&section.index()).unwrap_or_default())?;
    }
    Ok(text)
}

fn heading(section: &Section, group: Option<&str>) -> object::Result<String> {
    let header = section.elf_section_header();
    let letters = [
        (elf::SHF_ALLOC, 'a'),
        (elf::SHF_WRITE, 'w'),
        (elf::SHF_EXECINSTR, 'x'),
        (elf::SHF_TLS, 'T'),
        (elf::SHF_GROUP, 'G'),
        (elf::SHF_GNU_RETAIN, 'R'),
    ];
    let has = |&(flag, _): &(u32, char)| header.sh_flags(LittleEndian) & u64::from(flag) != 0;
    let flags: String = letters.into_iter().filter(has).map(|(_, letter)| letter).collect();
    let kind = match header.sh_type(LittleEndian) {
        elf::SHT_NOBITS => "nobits",
        elf::SHT_INIT_ARRAY => "init_array",
        elf::SHT_FINI_ARRAY => "fini_array",
        elf::SHT_X86_64_UNWIND => "unwind",
        _ => "progbits",
    };
    let group = group.map_or(String::new(), |signature| format!(",{},comdat", quoted(signature)));
    let (name, index, align) = (quoted(section.name()?), section.index(), section.align().max(1));
    Ok(format!(
        "\n\t.section {name},\"{flags}\",@{kind}{group},unique,{index}\n\t.balign {align}\n{}:\n",
        start_of(index)
    ))
}

fn contents(file: &File, section: &Section, symbols: &[Symbol]) -> object::Result<String> {
    // A row of bytes starts at each offset that has something to say before it, or beside it.
    let mut rows =
        BTreeMap::<u64, (String, String)>::from([(0, Default::default()), (section.size(), Default::default())]);
    let (bytes, mut formatter) = (section.data()?, listing::formatter());
    for symbol in symbols {
        let (start, name) = (symbol.address(), quoted(symbol.name()?));
        rows.entry(start).or_default().0 +=
            &format!("{}\t.size {name}, {}\n{name}:\n", attributes(symbol)?, symbol.size());
        let code = bytes.get(start as usize..(start + symbol.size()) as usize);
        for instruction in code.filter(|_| section.kind() == SectionKind::Text).map(listing::decode).unwrap_or_default()
        {
            let meaning = &mut rows.entry(start + instruction.ip()).or_default().1;
            *meaning = format!("# {:>4x}: ", instruction.ip());
            formatter.format(&instruction, meaning);
            rows.entry(start + instruction.next_ip()).or_default();
        }
    }
    for (offset, relocation) in section.relocations() {
        let (RelocationTarget::Symbol(target), RelocationFlags::Elf { r_type }) =
            (relocation.target(), relocation.flags())
        else {
            continue;
        };
        let symbol = file.symbol_by_index(target)?;
        let name = match symbol.section_index().filter(|_| symbol.elf_symbol().st_type() == elf::STT_SECTION) {
            Some(section) => start_of(section),
            None => quoted(symbol.name()?),
        };
        if let Some((start, (before, _))) = rows.range_mut(..=offset).next_back() {
            let _ = writeln!(
                before,
                "\t.reloc .+{}, {}, {name}{:+}",
                offset - start,
                relocation_name(r_type),
                relocation.addend()
            );
        }
    }
    let (mut text, ends) = (String::new(), rows.keys().skip(1).copied().chain([section.size()]));
    for ((&start, (before, meaning)), end) in rows.iter().zip(ends) {
        text += before;
        match bytes.get(start as usize..end as usize) {
            _ if start == end => {}
            None => text += &format!("\t.zero {}\n", end - start),
            Some(bytes) => {
                for row in bytes.chunks(BYTES_IN_A_ROW as usize) {
                    let numbers: Vec<_> = row.iter().map(|byte| format!("{byte:#04x}")).collect();
                    text += format!("\t.byte {:<40} {meaning}", numbers.join(",")).trim_end();
                    text.push('\n');
                }
            }
        }
    }
    Ok(text)
}

fn attributes(symbol: &Symbol) -> object::Result<String> {
    let (name, entry) = (quoted(symbol.name()?), symbol.elf_symbol());
    let binding = match entry.st_bind() {
        elf::STB_LOCAL => None,
        elf::STB_WEAK | elf::STB_GNU_UNIQUE => Some("weak"),
        _ => Some("globl"),
    };
    let visibility = [(elf::STV_HIDDEN, "hidden"), (elf::STV_PROTECTED, "protected")];
    let visibility = visibility.into_iter().find(|&(value, _)| value == entry.st_visibility()).map(|(_, word)| word);
    let kind = match entry.st_type() {
        _ if entry.st_bind() == elf::STB_GNU_UNIQUE => Some("gnu_unique_object"),
        elf::STT_TLS => Some("tls_object"),
        _ if symbol.is_undefined() => None,
        elf::STT_FUNC => Some("function"),
        elf::STT_GNU_IFUNC => Some("gnu_indirect_function"),
        elf::STT_OBJECT => Some("object"),
        _ => None,
    };
    let directives = binding.into_iter().chain(visibility).map(|directive| format!("\t.{directive} {name}\n"));
    let value =
        (symbol.section() == object::SymbolSection::Absolute).then(|| format!("\t.set {name}, {}\n", symbol.address()));
    Ok(directives.chain(kind.map(|kind| format!("\t.type {name}, @{kind}\n"))).chain(value).collect())
}

fn start_of(section: SectionIndex) -> String {
    format!(".Lsection{section}")
}

fn quoted(name: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_.".contains(&byte);
    if name.bytes().all(is_plain) { name.to_owned() } else { literal(name) }
}

fn literal(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

fn relocation_name(r_type: u32) -> String {
    #[rustfmt::skip]
    const NAMES: [&str; 43] = [
        "NONE", "64", "PC32", "GOT32", "PLT32", "COPY", "GLOB_DAT", "JUMP_SLOT", "RELATIVE", "GOTPCREL", "32", "32S", "16",
        "PC16", "8", "PC8", "DTPMOD64", "DTPOFF64", "TPOFF64", "TLSGD", "TLSLD", "DTPOFF32", "GOTTPOFF", "TPOFF32", "PC64",
        "GOTOFF64", "GOTPC32", "GOT64", "GOTPCREL64", "GOTPC64", "GOTPLT64", "PLTOFF64", "SIZE32", "SIZE64",
        "GOTPC32_TLSDESC", "TLSDESC_CALL", "TLSDESC", "IRELATIVE", "RELATIVE64", "PC32_BND", "PLT32_BND", "GOTPCRELX",
        "REX_GOTPCRELX",
    ];
    NAMES.get(r_type as usize).map_or(r_type.to_string(), |name| format!("R_X86_64_{name}"))
}
