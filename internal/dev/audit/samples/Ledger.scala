package ledger

import scala.collection.{mutable => m, _}

/** Code for the audit to mutate, dense in what Scala reads from layout. */
sealed trait Entry extends Product with Serializable { def amount: Long }

@SerialVersionUID(1L)
final case class Account[+A <: Entry](owner: String, entries: List[A] = Nil)(implicit rate: Double) {
  private var cache_ : Option[Long] = None

  def balance(fee: Long): Either[String, Long] = {
    // Fees come off last.
    val total = entries
      .filter(_.amount > 0)
      .map { entry =>
        val gross = entry.amount * (1 + rate)
        gross.toLong
      }
      .sum - fee
    if (total < -1 ||
        total > 0xFFFF)
      return Left(s"$owner is at ${total / 100}")
    else cache_ = Some(total)
    Right(total)
  }

  def pairs =
    for {
      a <- entries
      b <- entries if a != b
    } yield (a, b)

  def describe(x: Any): (Char, String) = x match {
    case head :: _ if head != null =>
      println(head)
      ('l', """a
        |list""".stripMargin)
    case 1 | 2 => ('n', 1 to 3 mkString ",")
    case _ =>
      try sys.error("unknown")
      catch { case e: Exception => ('e', e.getMessage) }
      finally { cache_ = None; println() }
  }
}
