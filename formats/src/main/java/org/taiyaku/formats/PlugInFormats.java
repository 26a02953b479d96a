package org.taiyaku.formats;

import java.util.List;
import org.taiyaku.core.Format;
import org.taiyaku.formats.apps.AndroidFormat;
import org.taiyaku.formats.apps.AppleStringsFormat;
import org.taiyaku.formats.apps.MoFormat;
import org.taiyaku.formats.apps.QtFormat;
import org.taiyaku.formats.apps.ResxFormat;
import org.taiyaku.formats.documents.DocxFormat;
import org.taiyaku.formats.documents.HtmlFormat;
import org.taiyaku.formats.documents.MarkdownFormat;
import org.taiyaku.formats.documents.SubtitleFormat;
import org.taiyaku.formats.tables.CsvFormat;
import org.taiyaku.formats.tables.XlsxFormat;
import org.taiyaku.formats.trees.ArbFormat;
import org.taiyaku.formats.trees.JsonFormat;
import org.taiyaku.formats.trees.StringCatalogFormat;
import org.taiyaku.formats.trees.YamlFormat;

/** The plug-in's formats. Making one loads no library. */
public final class PlugInFormats implements Format.Provider {
  @Override
  public List<Format> formats() {
    return List.of(
        new AndroidFormat(),
        new AppleStringsFormat(),
        new ResxFormat(),
        new QtFormat(),
        new MoFormat(),
        new JsonFormat(),
        new ArbFormat(),
        new YamlFormat(),
        new StringCatalogFormat(),
        new CsvFormat(),
        new XlsxFormat(),
        new MarkdownFormat(),
        new HtmlFormat(),
        new DocxFormat(),
        new SubtitleFormat());
  }
}
