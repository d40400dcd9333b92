//! Text files as editors and spreadsheets save them.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::StoreError;
use super::error::{Fault, while_trying};

/// The detector takes a country's domain as its hint. Any in western Europe makes it lean to Windows-1252.
const WESTERN: &[u8] = b"fr";
/// How many bytes the detector is shown.
const EVIDENCE: usize = 1 << 16;

/// The most bytes that a kind of file may have.
#[derive(Clone, Copy)]
pub(crate) struct SizeLimit(u64, &'static str);

pub(crate) const SAVE_LIMIT: SizeLimit = SizeLimit(1 << 30, "1 GiB for a save");
pub(crate) const USER_FILE_LIMIT: SizeLimit = SizeLimit(16 << 20, "16 MiB");

impl SizeLimit {
    pub(super) fn bytes(self) -> u64 {
        self.0
    }

    pub(super) fn check(self, path: &Path, size: u64) -> Result<(), StoreError> {
        if size > self.0 {
            Err(Fault::TooLarge { path: path.to_owned(), limit: self.1 }.into())
        } else {
            Ok(())
        }
    }
}

pub(crate) fn read(path: &Path, limit: SizeLimit) -> Result<String, StoreError> {
    let file = File::open(path).map_err(while_trying("read", path))?;
    as_text(&read_bytes(&file, path, limit)?, path)
}

pub(crate) fn read_standard_input(limit: SizeLimit) -> Result<String, StoreError> {
    let name = Path::new("standard input");
    let mut bytes = Vec::new();
    let mut input = std::io::stdin().take(limit.0 + 1);
    input.read_to_end(&mut bytes).map_err(while_trying("read", name))?;
    limit.check(name, bytes.len() as u64)?;
    as_text(&bytes, name)
}

pub(super) fn read_bytes(
    file: &File,
    path: &Path,
    limit: SizeLimit,
) -> Result<Vec<u8>, StoreError> {
    let size = file.metadata().map_err(while_trying("read", path))?.len();
    limit.check(path, size)?;
    let mut bytes = Vec::with_capacity(usize::try_from(size).unwrap_or(0));
    // A pipe or a device has no size to check beforehand.
    file.take(limit.0 + 1).read_to_end(&mut bytes).map_err(while_trying("read", path))?;
    limit.check(path, bytes.len() as u64)?;
    Ok(bytes)
}

fn as_text(bytes: &[u8], path: &Path) -> Result<String, StoreError> {
    let text = decode(bytes);
    if text.contains('\0') {
        return Err(Fault::NotText(path.to_owned()).into());
    }
    Ok(text.into_owned())
}

pub(crate) fn is_utf_16(start: &[u8]) -> bool {
    Encoding::for_bom(start).is_some_and(|(encoding, _)| !encoding.is_ascii_compatible())
}

/// What a RON parser said of a line, and any word processor's character there that would explain it.
pub(super) fn with_cause(problem: String, text: &str, line: usize) -> String {
    let line = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
    let outside_quotes: String = line.split('"').step_by(2).collect();
    if outside_quotes.contains(['“', '”']) {
        format!("{problem}; the line has curly quotes where plain ones (\") belong")
    } else if outside_quotes.contains(['\u{a0}', '\u{202f}']) {
        format!("{problem}; the line has a no-break space where a plain one belongs")
    } else {
        problem
    }
}

/// Text in whatever encoding it was saved. A byte order mark overrules the detector.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // The detector is slow, so it is shown only what follows the valid UTF-8: of most files, nothing.
    let evidence = &bytes[Encoding::utf8_valid_up_to(bytes)..];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&evidence[..evidence.len().min(EVIDENCE)], true);
    detector.guess(Some(WESTERN), Utf8Detection::Allow).decode(bytes).0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_processors_characters_are_named_unless_they_are_text() {
        let text = "name: “Hound”\n\u{a0}hd: \"2\"\ntext: \"“a”\u{a0}b\"";
        let cause = |line| with_cause("Bad".into(), text, line);
        assert!(cause(1).contains("curly quotes") && cause(2).contains("no-break space"));
        assert_eq!(cause(3), "Bad");
    }

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let utf_16: Vec<u8> = "Noël".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let marked = [&[0xff, 0xfe], &utf_16[..]].concat();
        for bytes in ["Noël".into(), "\u{feff}Noël".into(), b"No\xebl".to_vec(), marked] {
            assert_eq!(decode(&bytes), "Noël");
        }
        assert!(
            as_text(&utf_16, Path::new("a")).unwrap_err().to_string().contains("save it as UTF-8")
        );
    }

    #[test]
    fn short_texts_in_windows_1252_and_in_utf_8_keep_every_letter() {
        let phrases = "café|£5|½ mile|1–3 naïve|“Halt!”|d6 × 10|Æthelred|Þór|Größe|¿Qué?|São João|Åsa på ön|10°|it’s…|\
            €3|œuf|ÉPÉE|à côté|Doppelgänger|ação|però|været øde|• Tar|1—2|¼–½|«Été»|créée|Ääni häiriö|Ærø|père Noël à l’île";
        let letters = ('\u{a1}'..='ÿ')
            .flat_map(|it| [format!("{it}"), format!("a{it}b"), format!("1 {it}\n")]);
        let mut wrong = Vec::new();
        for text in phrases.split('|').map(str::to_owned).chain(letters) {
            assert_eq!(decode(text.as_bytes()), text);
            let read = decode(&encoding_rs::WINDOWS_1252.encode(&text).0).into_owned();
            wrong.extend((read != text).then_some((text, read)));
        }
        assert_eq!(wrong, []);
    }

    #[test]
    fn an_accent_far_into_a_file_is_still_read() {
        let bytes = [&b"a".repeat(3 * EVIDENCE), &b" caf\xe9"[..]].concat();
        assert!(decode(&bytes).ends_with(" café"));
    }
}
