import './style/base.css';
import './style/controls.css';
import './style/layout.css';
import './style/board.css';
import './style/study.css';
import './style/problem.css';
import './style/collection.css';
import './style/prepare.css';
import './style/homework.css';
import { startApp } from './app';

void startApp(document.getElementById('app') ?? document.body);
