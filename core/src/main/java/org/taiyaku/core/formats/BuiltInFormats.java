package org.taiyaku.core.formats;

import java.util.List;
import org.taiyaku.core.Format;
import org.taiyaku.core.formats.keyed.PropertiesFormat;
import org.taiyaku.core.formats.lines.PlainFormat;
import org.taiyaku.core.formats.lines.TsvFormat;
import org.taiyaku.core.formats.po.PoFormat;
import org.taiyaku.core.formats.xml.TmxFormat;
import org.taiyaku.core.formats.xml.UnknownXml;
import org.taiyaku.core.formats.xml.XliffFormat;

/** The formats that need no plug-in. */
public final class BuiltInFormats implements Format.Provider {
  @Override
  public List<Format> formats() {
    return List.of(
        new TmxFormat(),
        new XliffFormat(),
        new PoFormat(),
        new PropertiesFormat(),
        new TsvFormat(),
        UnreadableFormat.NEEDS_PLUG_IN,
        UnreadableFormat.OTHER,
        new UnknownXml(),
        new PlainFormat());
  }
}
