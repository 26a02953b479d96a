package org.taiyaku.smt.align;

import java.util.HashMap;
import java.util.List;
import java.util.function.Function;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.core.text.Vocabulary;
import org.taiyaku.core.text.Words;

/** The words of both languages, with case folded. The source is f and the target is e. */
public final class Vocabularies {
  public final SideVocabulary source;
  public final SideVocabulary target;

  private Vocabularies(SideVocabulary source, SideVocabulary target) {
    this.source = source;
    this.target = target;
  }

  /** Numbers the words of pairs that have no empty side. */
  public static Numbered number(List<SentencePair> pairs, Workers workers) {
    List<Function<SentencePair, Sentence>> sides =
        List.of(SentencePair::source, SentencePair::target);
    var ids = new int[2][pairs.size()][];
    var words = new Vocabulary[2];
    workers.forEach(
        2,
        k -> words[k] = number(workers.watched(pairs.stream().map(sides.get(k)).toList()), ids[k]));
    var corpus = new Bitext(ids[0], ids[1], words[0].size(), words[1].size());
    var source = new SideVocabulary(words[0], Bitext.frequencies(corpus.f(), corpus.fWords()));
    var target = new SideVocabulary(words[1], Bitext.frequencies(corpus.e(), corpus.eWords()));
    return new Numbered(new Vocabularies(source, target), corpus);
  }

  private static Vocabulary number(List<Sentence> sentences, int[][] ids) {
    var builder = new Vocabulary.Builder(SideVocabulary.RESERVED);
    var bySurface = new HashMap<String, Integer>();
    for (int n = 0; n < ids.length; n++) {
      Sentence sentence = sentences.get(n);
      ids[n] = new int[sentence.size()];
      for (int k = 0; k < sentence.size(); k++) {
        String surface = sentence.surface(k);
        Integer id = bySurface.get(surface);
        if (id == null) {
          id = builder.add(Words.fold(sentence.word(k)));
          bySurface.put(surface, id);
        }
        ids[n][k] = id;
      }
    }
    return builder.build();
  }

  /** Looks up a source sentence. */
  public Word[] source(Sentence sentence) {
    return look(source, sentence);
  }

  /** Looks up a target sentence. */
  public Word[] target(Sentence sentence) {
    return look(target, sentence);
  }

  /** Describes a source word as the vocabulary spells it, known or not. */
  public Word sourceWord(String word) {
    return source.word(word);
  }

  /** Describes a target word as the vocabulary spells it, known or not. */
  public Word targetWord(String word) {
    return target.word(word);
  }

  /** Describes the words of a numbered f sentence. */
  public Word[] source(int[] ids) {
    return look(source, ids);
  }

  /** Describes the words of a numbered e sentence. */
  public Word[] target(int[] ids) {
    return look(target, ids);
  }

  private static Word[] look(SideVocabulary side, Sentence sentence) {
    var words = new Word[sentence.size()];
    for (int k = 0; k < words.length; k++) {
      words[k] = side.word(Words.fold(sentence.word(k)));
    }
    return words;
  }

  private static Word[] look(SideVocabulary side, int[] ids) {
    var words = new Word[ids.length];
    for (int k = 0; k < words.length; k++) {
      words[k] = side.word(ids[k]);
    }
    return words;
  }

  /** Writes the words and their frequencies. */
  public void write(ModelFile.Output out) {
    source.write(out);
    target.write(out);
  }

  /** Reads what {@link #write} wrote. */
  public static Vocabularies read(ModelFile.Input in) {
    return new Vocabularies(SideVocabulary.read(in), SideVocabulary.read(in));
  }

  /** A corpus with the vocabularies that number it. */
  public record Numbered(Vocabularies vocabularies, Bitext corpus) {}
}
