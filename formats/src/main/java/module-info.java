import org.jspecify.annotations.NullMarked;

/** The formats of apps, spreadsheets and documents. Apps reach them through {@code core}. */
@NullMarked
module org.taiyaku.formats {
  requires static org.jspecify;
  requires com.fasterxml.jackson.core;
  requires org.apache.commons.csv;
  requires org.commonmark;
  requires org.commonmark.ext.gfm.tables;
  requires org.jsoup;
  requires org.snakeyaml.engine;
  requires org.taiyaku.core;

  provides org.taiyaku.core.Format.Provider with
      org.taiyaku.formats.PlugInFormats;
}
