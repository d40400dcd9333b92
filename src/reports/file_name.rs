//! Names that any file system will take, so that a file can be copied anywhere.

/// Windows keeps these names for devices, whatever extension follows.
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];
/// These are devices too when one digit follows.
const PORTS: [&str; 2] = ["COM", "LPT"];

/// With `mark` in place of each character that some system forbids.
pub(crate) fn portable(name: &str, mark: &str) -> String {
    name.trim().replace(|c: char| c.is_control() || r#"<>:"/\|?*"#.contains(c), mark)
}

/// Puts `_` after a name that Windows would take for a device.
pub(crate) fn avoid_device_name(stem: &str) -> String {
    let (first, rest) = stem.split_at(stem.find('.').unwrap_or(stem.len()));
    let word = first.trim_end().to_ascii_uppercase();
    let port = word.strip_suffix(|c: char| c.is_ascii_digit() || "¹²³".contains(c));
    if DEVICES.contains(&word.as_str()) || port.is_some_and(|port| PORTS.contains(&port)) {
        format!("{first}_{rest}")
    } else {
        stem.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_device_names_are_changed() {
        let names = ["con", "Nul .2", "COM1", "lpt²", "Conan", "COM10", "The Con", "Wait..."];
        let safe = ["con_", "Nul _.2", "COM1_", "lpt²_", "Conan", "COM10", "The Con", "Wait..."];
        assert_eq!(names.map(avoid_device_name), safe);
    }
}
