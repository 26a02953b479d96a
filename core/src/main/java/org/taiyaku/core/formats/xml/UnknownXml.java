package org.taiyaku.core.formats.xml;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.formats.base.NamedFormat;

/** XML that no other format knows. It is refused, so that its markup is never taken for text. */
public final class UnknownXml extends NamedFormat {
  private static final Pattern HEAD = Pattern.compile("[^<\\w]{0,99}<\\?xml");

  public UnknownXml() {
    super("XML", Layout.UNREADABLE);
  }

  @Override
  public boolean recognises(String head) {
    return HEAD.matcher(head).lookingAt();
  }

  @Override
  public int priority() {
    return -1;
  }

  @Override
  public Records pairs(InputFile file) throws IOException {
    Xml.Element root = Xml.parse(file.bytes(), file.name()).root();
    boolean plugIn = List.of("resources", "TS").contains(root.name());
    throw file.unsupported(
        plugIn
            ? "files of this kind need the plug-in org.taiyaku:taiyaku-formats"
            : "no known format has the root element <" + root.name() + ">");
  }

  @Override
  public Records texts(InputFile file) throws IOException {
    return pairs(file);
  }
}
